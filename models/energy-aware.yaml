# Learn for the hardware: strong models, shrunk by likelihood lost per joule. Takes any column.
extends: compress # see `pcsim show compress` for the architecture and the goal
learner: energy-aware
starts:           # a learner that cannot take the table's columns is passed over
  - {learner: hclt}
  - {learner: bn-treewidth}
  - {learner: bn-treewidth, treewidth: 2} # shrinking a wide network seldom finds the best narrow one
  - {learner: learnspn}
