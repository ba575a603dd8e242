"""Figures from Liang et al. 2022, on the full test sets."""

# Tables 2 and 3: ROUGE-1 / ROUGE-2 / ROUGE-L, and BERTScore.
_SETS = ("govreport", "billsum", "arxiv", "pubmed")
_ROWS = {
    "oracle": (
        "74.87/49.02/72.48/88.83",
        "65.24/47.09/58.81/86.29",
        "53.88/23.05/34.90/87.06",
        "55.05/27.48/38.66/87.05",
    ),
    "lead": (
        "50.94/19.53/48.45/83.47",
        "40.53/18.28/34.15/80.24",
        "33.66/8.94/22.19/82.97",
        "35.63/12.28/25.17/80.43",
    ),
    "lexrank": (
        "40.16/8.85/37.65/82.48",
        "34.39/10.05/28.93/79.76",
        "33.85/10.73/28.99/80.42",
        "39.19/15.87/34.53/83.21",
    ),
    "textrank, tf-idf": (
        "53.19/23.12/49.86/84.83",
        "40.04/16.12/32.64/80.81",
        "36.59/10.06/30.29/82.49",
        "38.66/15.87/34.53/82.43",
    ),
    "textrank, encoder": (
        "56.00/22.42/52.86/85.10",
        "38.05/12.99/31.46/80.02",
        "34.68/8.78/30.05/81.19",
        "39.43/12.89/34.66/83.39",
    ),
    "pacsum": (
        "56.89/26.88/54.33/85.02",
        "41.11/17.24/34.54/81.33",
        "38.58/11.12/33.50/81.78",
        "39.79/14.00/36.09/83.43",
    ),
    "far": (
        "57.51/27.54/54.94/85.38",
        "41.53/17.44/34.84/81.21",
        "40.92/13.75/35.56/83.74",
        "41.98/16.74/37.58/83.89",
    ),
    "c2f-far": (
        "57.98/27.63/55.33/86.62",
        "42.53/17.85/35.58/81.57",
        "39.32/11.65/34.28/82.04",
        "40.12/14.79/36.91/83.50",
    ),
}
QUALITY = {
    (method, name): cell.split("/") for method, row in _ROWS.items() for name, cell in zip(_SETS, row, strict=True)
}

# Table 1: the sentences and the words of a mean summary.
LENGTHS = {"govreport": (23, 657), "billsum": (10, 209), "arxiv": (10, 220), "pubmed": (8, 203)}

GRANULARITIES = (0.0, 0.5, 1.0, 1.5, 2.0, 2.5)
# Table 4, at each granularity: sentences a block, blocks, and blocks as a share of the sentences.
BLOCKS = {
    "billsum": ((3, 70, 41), (4, 45, 27), (6, 27, 16), (11, 15, 9), (20, 8, 5), (36, 4, 2)),
    "govreport": ((3, 120, 39), (5, 74, 24), (10, 44, 14), (15, 26, 9), (20, 15, 5), (36, 4, 1)),
}

# Table 5: the blocks that hold the oracle's sentences, and those sentences.
FACETS = {"govreport": (11.1, 20), "billsum": (7.0, 10), "arxiv": (3.8, 10), "pubmed": (3.2, 7)}
