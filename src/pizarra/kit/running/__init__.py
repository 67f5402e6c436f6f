"""How a widget is loaded and run. The build and the browser both do it with these modules."""
