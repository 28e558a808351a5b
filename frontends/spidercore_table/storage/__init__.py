"""The player's database. All of the SQL is here.

`games`, `results`, `deals`, `challenges`, `seen` and `settings` each hold the queries of one table, and `changes`
those that reach across several. `database` runs them in transactions. It opens the file through `disk` and
`schema`, notices `damage`, keeps a `backup`, and turns to `recovery` when the file is past using.
"""
