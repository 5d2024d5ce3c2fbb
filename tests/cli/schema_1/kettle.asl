!tea.
+!tea <- +filled; +boiling; +served.
