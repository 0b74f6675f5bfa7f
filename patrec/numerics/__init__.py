"""All the tricks for speed, behind plain names. Each is tested against its plain definition."""
