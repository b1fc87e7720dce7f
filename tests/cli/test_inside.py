"""What is inside a part, and what it weighs, when its mesh is not a clean solid."""
