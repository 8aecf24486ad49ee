"""Screenshots of any game's board. Only `picture.py` loads without Pillow and NumPy.

1. `pitch` lists the distances at which the picture's edges repeat. In `corners`, a network looks at patches
   of 3 by 3 squares for each distance, and says whether it is a board's and where the squares begin.
2. In `finding`, a second network sorts squares into covered, open and outside by comparing them, since no one
   look means covered in every skin. The board is the rectangle that scores best.
3. In `naming`, a third network names what is drawn on each square. Squares that look alike pool their scores,
   and neighbours bear on each other.
4. `settling` asks the solver whether a layout fits, and finds what may be to blame if none does.

`scripts/picture_model` trains the networks.
"""
