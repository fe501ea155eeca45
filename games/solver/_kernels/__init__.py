"""The compiled inner loops. They work on integers and on arrays that their callers own."""
