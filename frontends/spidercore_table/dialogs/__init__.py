"""What dialogs are made of, the dialog that is open, and the dialogs that several features share."""
