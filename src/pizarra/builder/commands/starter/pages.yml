# Publishes the deck on every push, and daily. Once, on GitHub: Settings > Pages > Source > GitHub Actions.
name: Pages

env:
  # Where Pizarra is installed from. It is not on PyPI: the bare name may be someone else's package.
  PIZARRA: "" # SET THIS, for example to "git+https://github.com/OWNER/pizarra"

on:
  push:
    branches: [main, master]
  schedule:
    - cron: "17 0 * * *" # in UTC, for lectures with a release: date
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
          cache: pip
          cache-dependency-path: |
            .github/workflows/pages.yml
            requirements.txt
      # Installing Pizarra from git fetches Pyodide and reveal.js with npm.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install Pizarra
        run: pip install "${PIZARRA:?Set it at the top of .github/workflows/pages.yml}"
      - name: Install the deck's packages
        if: hashFiles('requirements.txt') != ''
        run: pip install -r requirements.txt
      # Packages and pictures from other hosts, so that a deploy does not depend on those hosts.
      - uses: actions/cache@v5
        with:
          path: |
            .pizarra-cache/*
            !.pizarra-cache/results
          # A cache cannot be changed, so each run starts from the latest and saves its own.
          key: pizarra-${{ github.run_id }}
          restore-keys: pizarra-
      # A wrong or failing figure stops the deploy. The runner comes with Chrome.
      - run: pizarra check
      - run: pizarra build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
