"""The rules editor, for the browser and for `new`. Clients drive `controller.Editor`."""
