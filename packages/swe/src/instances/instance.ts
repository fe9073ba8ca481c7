/** A real bug in a real repository, with SWE-bench's column names; `schemas/instance.schema.json` is the stored form. */
export interface Instance {
  /** Safe as a file name. */
  instance_id: string;
  /** `owner/name`, a git URL, or an absolute path: a relative one is resolved when the file is read. */
  repo: string;
  base_commit: string;
  problem_statement: string;
  /** The gold fix. Empty where the row has none. */
  patch: string;
  /** Adds the hidden tests. */
  test_patch: string;
  FAIL_TO_PASS: string[];
  PASS_TO_PASS: string[];
  /** The row's own, else the official one of its repository. */
  log_parser: string;
  eval_type?: string;
  version?: string;
  image?: string;
  eval_script?: string;
  test_command?: string;
  setup_command?: string;
  /** What replaces `{files}` in grading. The default is the files of the test patch. */
  graded_test_files?: string[];
  /** Test files that grading does not run, so a patch that breaks only these is resolved. */
  test_files_left_out?: string[];
  /** `commit message`, `observed failure`, or the model that wrote the statement. */
  statement_by?: string;
  /** Its rung on the ladder, such as `L3`. */
  level?: string;
}

export interface Prediction {
  instance_id: string;
  model_name_or_path: string;
  /** Empty where the model made none. */
  model_patch: string;
}
