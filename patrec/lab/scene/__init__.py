"""What a scene is made of: plain data for a renderer that holds no statistics."""
