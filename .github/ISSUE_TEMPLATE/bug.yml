name: Bug report
description: Something in Dig In does not work as the manual says.
labels: [bug]
body:
  - type: textarea
    id: steps
    attributes:
      label: What did you do?
      description: Say whether you were the GM or a player.
    validations:
      required: true
  - type: textarea
    id: result
    attributes:
      label: What happened, and what should have?
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report
      description: >-
        Paste reports/foundry.txt, which `npm run test:foundry -- <address>` writes. Or, in Dig In's settings, press
        "Run the self-check" and then "Copy the report". Either names your versions and modules. A line that failed may
        name one of your actors, so read it first.
      render: text
    validations:
      required: true
