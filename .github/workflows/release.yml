name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - name: Install and run every check
        run: bash .ci/run
      - name: Package, unless the tag, package.json and module.json disagree on the version
        run: npm run package -- --tag "$GITHUB_REF_NAME" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" dist/module.zip dist/module.json --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
