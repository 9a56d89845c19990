"""Weighs the network's choices of commodity, country and source against the article's own words.

The network reads one sentence, and learnt mostly from oil news. Left alone, it calls an unfamiliar
commodity oil or gas, and gives the US and its agencies any figure that looks like theirs.
"""
