# Part of the warm-up: enough rows to have the common kernels compiled.
steps:
  - read: {path: rows.csv, types: {id: int64, shop: int32, buyer: int64, day: date, amount: "decimal(12,2)", weight: double}}
  - cleanse: {columns: [kind, code], case: upper}
  - formula: {total: amount * shop}
  - filter: shop > 5 AND kind != 'KIND 3'
  - write: cleaned.csv
  - {id: sales, read: rows.parquet}
  - summarize: {group-by: [kind, shop], values: {total: Sum(amount), mean: Avg(weight), most: Max(id), n: Count()}}
  - write: by-shop.csv
  - {from: sales, summarize: {group-by: [code], values: {total: Sum(shop), least: Min(weight)}}}
  - write: by-code.csv
  - {id: buyers, read: buyers.parquet}
  - {from: [sales, buyers], join: {keys: [buyer], type: inner}}
  - filter: day >= '2024-03-01' AND amount > 10
  - summarize: {group-by: [segment], values: {total: Sum(amount), n: Count()}}
  - write: by-segment.csv
  - {from: sales, sort: [buyer, code]}
  - write: sorted.parquet
