ignore-calls: [ignoredAbove]
