"""From a species table and its metadata to the figure, the test and the methods paragraph.

    python examples/community.py TABLE METADATA TERM

Both files have a row for each site. TERM is a column of METADATA.
"""

import sys

import ordimap

table, metadata, term = sys.argv[1:]
ordination = ordimap.fit(table=table, distance="braycurtis", dimensions=2)
test = ordination.permanova(metadata, terms=[term])
test.save("figure.html")
print(*test.summary, sep="\n")
print(ordination.methods_paragraph, test.methods_paragraph)
