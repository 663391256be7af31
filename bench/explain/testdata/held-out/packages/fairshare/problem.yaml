name: Fair Share
