"""What a player does: start, move, resume and finish, one transaction each."""
