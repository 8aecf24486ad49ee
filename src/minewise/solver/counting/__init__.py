"""Regions, exact counts and odds.

There are far too many layouts to list, so they are counted in four stages, in exact integers:

1. `single_numbers` settles all that single numbers decide.
2. `regions` groups the squares that touch the same numbers into boxes, and linked boxes into regions.
3. `region_count` counts each region box by box. Its cost follows how many numbers are half-finished at once,
   and not the region's length. `wide_regions` takes over from it where that is many.
4. `layout_count` combines the regions, and weights each total by the ways to put the remaining mines on the
   squares that touch no number.
"""
