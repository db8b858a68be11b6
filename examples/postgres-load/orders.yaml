# Loads a CSV file into PostgreSQL, and checks it. Running it twice leaves the same rows.
#   AIRFLOW_CONN_WAREHOUSE=postgres://user:password@localhost/shop idlewind run examples/postgres-load
# With no server at hand:
#   AIRFLOW_CONN_WAREHOUSE='{"conn_type": "sqlite", "host": "shop.db"}' idlewind run examples/postgres-load
load_orders:
  default_args:
    conn_id: warehouse
  tasks:
    create:
      operator: SQLExecuteQueryOperator
      sql: |
        CREATE TABLE IF NOT EXISTS example_orders (
          id INTEGER PRIMARY KEY,
          customer TEXT NOT NULL,
          total_cents INTEGER NOT NULL
        )
    load:
      operator: JavaOperator
      java_callable: Orders.load
      op_kwargs: {file: orders.csv, connection: warehouse}
      dependencies: [create]
    check:
      operator: SQLCheckOperator
      sql: SELECT COUNT(*) > 0, MIN(total_cents) > 0 FROM example_orders
      dependencies: [load]
    revenue:
      operator: SQLExecuteQueryOperator
      sql: SELECT COUNT(*), SUM(total_cents) FROM example_orders
      dependencies: [check]
