# A three-way branch, and a join that runs after whichever way was taken.
#   idlewind run examples/branch --conf '{"rows": 5000000}'
by_size:
  params:
    rows: {type: integer, default: 500}
  tasks:
    choose:
      operator: BranchOperator
      follow: "{{ 'nothing' if params.rows == 0 else 'insert' if params.rows < 100000 else 'bulk_copy' }}"
    nothing: {operator: EmptyOperator, dependencies: [choose]}
    insert: {operator: BashOperator, bash_command: "echo inserted {{ params.rows }}", dependencies: [choose]}
    bulk_copy: {operator: BashOperator, bash_command: "echo copied {{ params.rows }}", dependencies: [choose]}
    join:
      operator: EmptyOperator
      trigger_rule: none_failed_min_one_success
      dependencies: [nothing, insert, bulk_copy]
