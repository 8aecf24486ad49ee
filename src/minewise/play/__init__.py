"""What a player does: start, move, resume and finish, join devices, export and import."""
