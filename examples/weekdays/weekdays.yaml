# A short circuit that skips the work at weekends.
#   idlewind run examples/weekdays --logical-date 2024-03-16
weekdays:
  schedule: "@daily"
  tasks:
    is_weekday:
      operator: ConditionOperator
      condition: "{{ logical_date.weekday() < 5 }}"
    report:
      operator: BashOperator
      bash_command: echo "report for {{ ds }}"
      dependencies: [is_weekday]
