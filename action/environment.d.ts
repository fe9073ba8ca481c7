// The variables that GitHub's runner, or action.yml, always sets.
declare namespace NodeJS {
  interface ProcessEnv {
    GITHUB_ACTION_PATH: string;
    GITHUB_OUTPUT: string;
    GITHUB_STEP_SUMMARY: string;
    GITHUB_WORKSPACE: string;
    RUNNER_TEMP: string;
    SWARPH_CLI: string;
    SWARPH_INPUTS: string;
  }
}
