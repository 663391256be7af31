name: Night Courier
