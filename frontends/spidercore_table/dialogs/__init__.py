"""What each dialog holds. Each function gives one that builds the dialog afresh after every command."""
