"""What is built on many scenarios: solutions, worth and prices."""
