"""The addresses at which friends can reach this server, and the switch that opens it to the Wi-Fi."""
