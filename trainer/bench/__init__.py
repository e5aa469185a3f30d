"""The measurements behind `euchre bench`, one module for each part of the product."""
