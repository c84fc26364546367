"""Reading what people type: sheets, quantities, names and hazard expressions."""
