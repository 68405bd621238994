apiVersion: v2
name: hermes
description: An operator that takes events in, stores them and delivers them by rules
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.29.0-0"
keywords: [webhooks, events, operator]
