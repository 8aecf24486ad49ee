"""Screenshots of any game's board. Only `picture.py` loads without Pillow and NumPy."""
