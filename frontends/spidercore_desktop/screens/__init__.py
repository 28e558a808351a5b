"""The dialogs. Each function builds one for the app."""
