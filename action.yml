name: swarph
description: Validate the benchmark packs that a change touches, and optionally review the change, without running its code.

inputs:
  packs:
    description: Pack files or folders of them, one on a line. Empty validates none.
    default: packs
  path:
    description: The root of the checkout to judge, from the workspace.
    default: .
  base:
    description: The git ref to compare with. The default is the base of the pull request or merge group; with neither, every pack is validated.
    default: ''
  changed-only:
    description: "'false' validates every pack, even where there is a base."
    default: 'true'
  strict:
    description: "'true' rejects on a warning."
    default: 'false'
  reference-models:
    description: Live models for the discrimination gate, in place of recorded replies. Give their keys in `env`.
    default: ''
  critic-model:
    description: A model that reads each task for leaks that rules cannot see. Give its key in `env`.
    default: ''
  judge:
    description: A model that decides unsure replies, for the gates and for `models`. Give its key in `env`.
    default: ''
  offline:
    description: "'true' calls no model. 'auto' calls none for a pull request from a fork or from Dependabot."
    default: auto
  max-usd:
    description: The most that the action may spend, in dollars, over all its parts. It also has calibrations checked live.
    default: ''
  allow-unpriced:
    description: "'true' lets `max-usd` pass over models with no known price."
    default: 'false'
  models:
    description: Models to run on `run-pack`. Their board goes in the summary.
    default: ''
  providers:
    description: A providers file, such as one that defines your application. A relative path is read as the base has it.
    default: ''
  run-pack:
    description: The pack file to run them on.
    default: ''
  baseline:
    description: An earlier run of that pack, as `--report json` prints it. A regression from it is rejected.
    default: ''
  margin:
    description: As `bench diff --margin`.
    default: ''
  min-accuracy:
    description: As `bench diff --min-accuracy`.
    default: ''
  review:
    description: "'true' also runs `swarph review` on the change."
    default: 'false'
  review-model:
    description: A model that reads the change. Without one, only the static gates run, and the review gives no verdict.
    default: ''
  docs-url:
    description: Where swarph's docs folder is served, for links to the rules. The default is in the repository that the action came from.
    default: ''

outputs:
  outcome:
    description: '`passed`, `rejected`, `not-run` (there is no verdict) or `skipped` (there was nothing to check).'
    value: ${{ steps.verdict.outputs.outcome }}
  packs-outcome:
    description: The same, for the packs alone.
    value: ${{ steps.verdict.outputs.packs-outcome }}
  run-outcome:
    description: The same, for the models' run alone.
    value: ${{ steps.verdict.outputs.run-outcome }}
  run-file:
    description: The report of that run, which can be the next baseline. Empty if there is none.
    value: ${{ steps.run.outputs.run-file }}
  spent-usd:
    description: What the action spent on models, or `unknown`.
    value: ${{ steps.verdict.outputs.spent-usd }}
  review-outcome:
    description: The same, for the review alone.
    value: ${{ steps.verdict.outputs.review-outcome }}
  review-decision:
    description: '`approve`, `unverified`, `revise`, `reject`, or empty.'
    value: ${{ steps.review.outputs.decision }}
  sarif-file:
    description: The packs' findings as SARIF, or empty if there is no such file.
    value: ${{ steps.packs.outputs.sarif-file }}
  review-sarif-file:
    description: The review's findings as SARIF, or empty if there is no such file.
    value: ${{ steps.review.outputs.sarif-file }}
  reports-dir:
    description: The folder that holds validation.json, .md, .sarif and .xml.
    value: ${{ steps.packs.outputs.reports-dir }}

# Every step starts outside the checkout, where no file of the pull request can configure node or npm.
# Inputs travel in the environment, so that no shell reads them. Only the last step fails on a verdict.
runs:
  using: composite
  steps:
    - name: Build swarph
      id: build
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        SWARPH_INPUTS: ${{ toJSON(inputs) }}
      run: node "$GITHUB_ACTION_PATH/action/build.mjs"

    - name: Validate the packs
      id: packs
      if: steps.build.outputs.cli != ''
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        SWARPH_INPUTS: ${{ toJSON(inputs) }}
        SWARPH_CLI: ${{ steps.build.outputs.cli }}
        SWARPH_REPOSITORY: ${{ github.action_repository }}
        SWARPH_REF: ${{ github.action_ref }}
      run: node "$GITHUB_ACTION_PATH/action/packs.mjs"

    - name: Run the models
      id: run
      if: steps.build.outputs.cli != ''
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        SWARPH_INPUTS: ${{ toJSON(inputs) }}
        SWARPH_CLI: ${{ steps.build.outputs.cli }}
        SWARPH_SPENT: ${{ steps.packs.outputs.spent }}
      run: node "$GITHUB_ACTION_PATH/action/run.mjs"

    - name: Review the change
      id: review
      if: steps.build.outputs.cli != ''
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        SWARPH_INPUTS: ${{ toJSON(inputs) }}
        SWARPH_CLI: ${{ steps.build.outputs.cli }}
        SWARPH_SPENT: ${{ steps.packs.outputs.spent }} ${{ steps.run.outputs.spent }}
      run: node "$GITHUB_ACTION_PATH/action/review.mjs"

    - name: Give the verdict
      id: verdict
      if: always()
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        PACKS_OUTCOME: ${{ steps.packs.outputs.outcome }}
        RUN_OUTCOME: ${{ steps.run.outputs.outcome }}
        SWARPH_SPENT: ${{ steps.packs.outputs.spent }} ${{ steps.run.outputs.spent }} ${{ steps.review.outputs.spent }}
        REVIEW_OUTCOME: ${{ steps.review.outputs.outcome }}
      run: node "$GITHUB_ACTION_PATH/action/verdict.mjs"
