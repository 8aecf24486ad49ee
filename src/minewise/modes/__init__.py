"""The games built on the rules, one file each."""
