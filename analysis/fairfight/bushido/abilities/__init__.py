"""Every trait, as one record each."""
