# Groups within groups, which reuse a task's name. A bare name means the nearest task that has it.
#   idlewind run examples/nested-groups
regions:
  task_groups:
    europe:
      tasks:
        extract: {operator: BashOperator, bash_command: echo europe}
        load: {operator: BashOperator, bash_command: "echo {{ task.upstream_task_ids | join }}", dependencies: [extract]}
      task_groups:
        nordics:
          tasks:
            extract: {operator: BashOperator, bash_command: echo nordics}
            load: {operator: BashOperator, bash_command: "echo {{ task.upstream_task_ids | join }}", dependencies: [extract]}
  tasks:
    report: {operator: EmptyOperator, dependencies: [europe]}
