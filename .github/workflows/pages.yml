# Publishes the site on GitHub Pages. In the repository's settings, set Pages > Source to "GitHub Actions" first.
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
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install
        run: pip install -e ".[site,test]"
      - name: Test the site
        env:
          EUCHRE_BROWSER: google-chrome
          EUCHRE_REQUIRE_BROWSER: "1"
        run: pytest -q --site tests/trainer/web/test_site.py
      - name: Build
        run: euchre site _site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site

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
        uses: actions/deploy-pages@v4
