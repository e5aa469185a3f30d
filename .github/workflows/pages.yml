# Publishes the site on GitHub Pages. docs/reference/site.md has the steps that come first.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install
        run: pip install -e ".[site,test]"
      - name: Test the site
        env:
          EUCHRE_BROWSER: google-chrome
          EUCHRE_REQUIRE_BROWSER: "1"
        run: pytest -q --site tests/trainer/web/test_site.py tests/trainer/web/site/test_other_euchres_on_site.py
      - name: Build
        run: euchre site _site && tar -cf artifact.tar -C _site .
      # As actions/upload-pages-artifact@v4 would, but that needs Node.js 20.
      - uses: actions/upload-artifact@v6
        with:
          name: github-pages
          path: artifact.tar
          retention-days: 1

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
