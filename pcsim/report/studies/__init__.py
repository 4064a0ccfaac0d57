"""Tables, figures and the page of a sweep or a comparison."""
