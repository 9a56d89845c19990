"""What the nouns of commodity news are about."""

from crudeoil_ee.values.commodities import COMMODITY_NAMES
from crudeoil_ee.values.phrases import Phrases

MACRO = "macro-economic"

# Besides families: "commodity" is a thing with a price; "stocks" are barrels or shares; "market"
# says nothing alone; and "move" is an earlier move, as in "trimmed gains".
NOUNS = Phrases(
    {
        "price": "price, prices, pricing, futures, contract, contracts, benchmark, benchmarks, "
        "a barrel, per barrel, a gallon, an ounce, front month, session high, session low",
        "supply": "supply, supplies, production, output, outputs, export, exports, shipments, "
        "loadings, cargoes, flows, rig, rigs, drilling, pumping, pumped, quota, quotas, capacity, "
        "flow, shale, oil fields, glut, oversupply, surplus",
        "demand": "demand, consumption, consume, use, usage, need, needs, appetite, import, "
        "imports, purchases, throughput, throughputs, refinery runs, crude runs, deliveries",
        "inventory": "inventory, inventories, stockpile, stockpiles, stockpiling, storage, "
        "petroleum reserve, strategic reserves",
        "stocks": "stock, stocks",
        "commodity": ", ".join(COMMODITY_NAMES.values())
        + ", commodity, commodities, fuel, fuels, gas, energy, grades, bullion",
        MACRO: "economy, economies, economic, gdp, gross domestic, recession, inflation, cpi, "
        "consumer price, consumer prices, producer price, producer prices, price index, house, "
        "home, housing, employment, unemployment, jobs, job, jobless, payrolls, labor, labour, "
        "hiring, wages, personal income, manufacturing, factory, industrial, pmi, index, indexes, "
        "indices, sector, retail sales, consumer spending, personal spending, confidence, "
        "durable goods, trade data, trade deficit, trade surplus, global trade, global growth, "
        "dollar, greenback, greenbacks, currency, currencies, euro, yen, yuan, sterling, rouble, "
        "ruble, rupee, peso, loonie, interest rate, interest rates, rate cut, rate cuts, "
        "rate hike, rate hikes, bond, bonds, yield, yields, treasury, treasuries, debt, credit, "
        "borrowing, financial, banking, stimulus, equity, equities, stock market, stock markets, "
        "stock futures, stock prices, stock index, wall street, wall st, dow, nasdaq, s p 500, "
        "nikkei, ftse, dax, kospi, growth rate, growth rates, import prices, export prices, food, "
        "property, asset, wholesale prices, core prices",
        "other": "shares, share, stock price, energy stocks, revenue, revenues, profit, profits, "
        "earnings, income, cost, costs, spending, investment, investments, budget, margin, "
        "margins, spread, spreads, differential, differentials, premium, discount, volatility, "
        "volume, volumes, positions, longs, bets, compliance, tax, taxes, tariff, tariffs, sales, "
        "fuel economy, emissions, cases, reserves, dividend, companies, company, sentiment, "
        "supply chain, auto, automobile, car",
        "market": "market, markets",
        "growth": "growth",
        "move": "gains, losses",
    }
)


def topics_of(words: list[str]) -> list[str]:
    return [topic for topic, _, _ in NOUNS.scan(words)]
