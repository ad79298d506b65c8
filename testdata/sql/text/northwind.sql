-- answers: mlxtend, pandas and rank_bm25, written by testdata/reference/text.py
-- @shared data/erp/northwind_order_details.csv
-- @shared data/erp/northwind_products.csv
CREATE TABLE details AS SELECT * FROM read_file('northwind_order_details.csv');
CREATE VIEW products AS SELECT * FROM read_file('northwind_products.csv');

SELECT size, COUNT(*) n, SUM(support) support FROM frequent_itemsets(TABLE details, min_support => 0.002) GROUP BY size;
-- | size | n | support |
-- | 1 | 77 | ~2.59638554 |
-- | 2 | 630 | ~1.86385542 |
-- | 3 | 39 | ~0.09397590 |
-- | 4 | 2 | ~0.00481928 |

SELECT COUNT(*) n, SUM(support) support, SUM(confidence) confidence, SUM(lift) lift, SUM(leverage) leverage, SUM(conviction) conviction
FROM association_rules(TABLE details, 'orderID', 'productID', 0.002, 0.1);
-- | n | support | confidence | lift | leverage | conviction |
-- | 458 | ~1.44578313 | ~154.78412632 | ~8727.58216442 | ~1.04588329 | ~518.85162784 |

SELECT antecedent, consequent, confidence, lift FROM association_rules(TABLE details, min_support => 0.007, min_confidence => 0.1);
-- | antecedent | consequent | confidence | lift |
-- | 72 | 31 | ~0.15789474 | ~2.56965944 |
-- | 31 | 72 | ~0.11764706 | ~2.56965944 |
-- | 16 | 62 | ~0.13953488 | ~2.41279070 |
-- | 62 | 16 | ~0.12500000 | ~2.41279070 |
-- | 16 | 31 | ~0.16279070 | ~2.64933881 |
-- | 31 | 16 | ~0.13725490 | ~2.64933881 |
-- | 16 | 60 | ~0.13953488 | ~2.27086183 |
-- | 60 | 16 | ~0.11764706 | ~2.27086183 |
-- | 54 | 30 | ~0.16666667 | ~4.32291667 |
-- | 30 | 54 | ~0.18750000 | ~4.32291667 |
-- | 60 | 71 | ~0.11764706 | ~2.32492997 |
-- | 71 | 60 | ~0.14285714 | ~2.32492997 |
-- | 61 | 21 | ~0.33333333 | ~7.09401709 |
-- | 21 | 61 | ~0.20512821 | ~7.09401709 |

SELECT COUNT(*) n, SUM(support) support, SUM(confidence) confidence, SUM(lift) lift, SUM(leverage) leverage, SUM(conviction) conviction
FROM association_rules(TABLE details, columns => 'unitPrice,quantity', min_confidence => 0.25);
-- | n | support | confidence | lift | leverage | conviction |
-- | 15 | ~1.03665893 | ~4.15531912 | ~15.44519847 | ~0.02767771 | ~15.15291802 |

SELECT COUNT(*) n, SUM(confidence) confidence FROM recommend(TABLE details);
-- | n | confidence |
-- | 4142 | ~566.04230746 |

SELECT productID, score FROM search(TABLE products, 'hot sauce jars', 'productName,quantityPerUnit', k1 => 1.2, b => 0.75);
-- | productID | score |
-- | 4 | ~1.87019200 |
-- | 6 | ~1.98054049 |
-- | 8 | ~5.37144368 |
-- | 10 | ~2.40652267 |
-- | 36 | ~2.24553027 |
-- | 63 | ~2.24553027 |
-- | 65 | ~5.80539435 |
-- | 66 | ~5.05450793 |
-- | 73 | ~2.24553027 |

SELECT productID, score FROM search(TABLE products, 'Knackebrod 500 g g', 'productName,quantityPerUnit', k1 => 2, b => 0.3);
-- | productID | score |
-- | 9 | ~3.91711450 |
-- | 12 | ~3.79761457 |
-- | 14 | ~2.09439974 |
-- | 16 | ~4.18019153 |
-- | 22 | ~7.76824497 |
-- | 23 | ~2.09439974 |
-- | 25 | ~1.90271736 |
-- | 26 | ~2.02635384 |
-- | 27 | ~2.02635384 |
-- | 28 | ~2.02635384 |
-- | 30 | ~1.96259036 |
-- | 31 | ~2.02635384 |
-- | 32 | ~2.02635384 |
-- | 33 | ~4.48114968 |
-- | 36 | ~2.02635384 |
-- | 37 | ~4.04437940 |
-- | 43 | ~4.04437940 |
-- | 46 | ~2.09439974 |
-- | 49 | ~2.09439974 |
-- | 50 | ~2.02635384 |
-- | 51 | ~1.96259036 |
-- | 56 | ~1.90271736 |
-- | 57 | ~2.02635384 |
-- | 60 | ~2.02635384 |
-- | 61 | ~1.95452414 |
-- | 63 | ~2.02635384 |
-- | 71 | ~4.18019153 |
-- | 72 | ~1.96259036 |
-- | 73 | ~2.02635384 |
-- | 76 | ~2.23596099 |
