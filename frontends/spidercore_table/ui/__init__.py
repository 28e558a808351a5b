"""What the player can ask for. Each feature is a module that holds its commands and its dialogs; `features` lists them."""
