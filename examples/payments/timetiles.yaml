datasets:
  payments:
    id: payment_id
    timezone: from-location
    transforms:
      - type: lookup
        column: account_id
        file: accounts.csv
        add: [customer, segment]
      - type: currency
        amount: amount
        currency: currency
        to: EUR
        # These rates are made up. `rates: ecb` takes real ones.
        rates: {file: rates.csv, base: EUR, direction: per-base}
