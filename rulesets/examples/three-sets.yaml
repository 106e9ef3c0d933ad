name: Three Sets
description: A long kiddie, and a side that is set three times loses.
extends: pei

deal:
  kiddie: 4

house_rules:
  three-sets:
    when:
      sets: { at_least: 3 }
    then:
      outcome: lose
