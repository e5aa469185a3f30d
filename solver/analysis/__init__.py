"""From a position to a verdict. `analyze` takes it through these modules in turn:

view      what the seat on turn can see
deals     every deal that fits that
weights   some of them, weighted by how well they explain the others' bids and cards
play      each choice played out in each
tally     the running means and their errors; `simulation` goes round again until `stopping` is content
verdict   the choices, ranked and graded

`solver.explain` then gives the reason.
"""
