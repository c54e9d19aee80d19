"""The referee: cards, rules, the shoe and a round. It never prints."""
