# One DAG for each table of a list.
#   idlewind run examples/table-list --dag copy_orders
copy_{{ item.table }}:
  for_each:
    - {table: orders, key: order_id, schedule: "@hourly"}
    - {table: customers, key: customer_id, schedule: "@daily"}
    - {table: products, key: sku, schedule: "@weekly"}
  schedule: "{{ item.schedule }}"
  tasks:
    extract:
      operator: BashOperator
      bash_command: echo "{{ item.table }}/{{ ds }}.csv"
    load:
      operator: BashOperator
      bash_command: echo "merged {{ ti.xcom_pull('extract') }} on {{ item.key }}"
      dependencies: [extract]
