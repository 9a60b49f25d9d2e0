batch_size: 1
settle_time: 0
datasets:
  permits: {id: ref, on_existing: version}
  releases: {columns: {version: {type: text}}}
sources:
  shop: {type: webhook, dataset: orders, public: true, seal_bytes: 200}
