export type InstanceGate = 'schema' | 'leak' | 'execution';

export interface InstanceFinding {
  gate: InstanceGate;
  /** `gate/name`, with an entry in the docs. */
  rule: `${InstanceGate}/${string}`;
  severity: 'error' | 'warning';
  /** Absent where the row has no id. */
  instance_id?: string;
  /** The file, and the row's line or number. */
  where: string;
  message: string;
}

/** A finding on one instance, before it is given its place. */
export type Remark = Pick<InstanceFinding, 'rule' | 'severity' | 'message'>;
