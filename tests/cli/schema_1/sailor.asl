+under_way : sail <- +aloft.
