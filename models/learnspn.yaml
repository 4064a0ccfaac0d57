# LearnSPN: a tree of sums over clusters of rows and products over independent columns.
# Takes discrete, count and continuous columns together, and missing cells.
learner: learnspn
# Two binary columns are dependent when their G statistic passes twice this; lower gives a larger
# circuit. auto is 2 + ln(columns).
g_factor: auto
min_rows: 10       # fewer rows than this are not clustered further
smoothing: 3       # imagined rows, at a column's overall frequencies, in each discrete leaf
cluster_steps: 15  # EM steps for each split of the rows in two
