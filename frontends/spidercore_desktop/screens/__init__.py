"""The dialogs. Each function builds one for the app, or returns `None` if there is nothing to show."""
