"""Making the `View` that a frontend draws. Nothing here changes the table or writes to the disk."""
