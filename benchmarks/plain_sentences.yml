# Model-written threads and sentences, on which nothing was fitted.
# A message is "Name (role): text". Each sentence is checked as a draft of its own.
- title: Cannot log in after password reset
  messages:
    - "Hana Kim (customer): I reset my password yesterday and now the app rejects it. After 3 attempts my account was locked. The reset mail went to hana.kim@example.org."
    - "Omar Diaz (agent): I have unlocked the account. Please use the temporary code 771204, which expires in 24 hours. Do not use the mobile app for this step."
    - "Hana Kim (customer): That worked, I am in. I still don't receive the weekly report, though."
  kept:
    - Hana could not log in after resetting her password.
    - Her account was locked after 3 attempts.
    - Omar unlocked the account and gave her a temporary code.
    - The code 771204 expires in 24 hours.
    - The agent tells the customer not to use the mobile app for this step.
    - Hana confirms that it worked.
    - Hana still does not get the weekly report.
    - The customer says that the app rejects the new password.
  name: [Victor unlocked the account., Omar passed the case to Stripe., Sue still does not get the weekly report.]
  speaker: [Hana unlocked the account., Omar says that the app rejects his password., The customer says that the code expires in 24 hours.]
  number: [The account was locked after 5 attempts., The temporary code is 77120., The code expires in 3 hours., The reset mail went to kim@example.org.]
  negation: [Omar did not unlock the account., Hana receives the weekly report., Omar says to use the mobile app for this step., The code does not expire., Hana's account was not locked.]
  invented: [Omar says that the account was hacked., The weekly report has been fixed., Hana asks for a refund.]
- title: Budget for the new website
  messages:
    - "Ivan Petrov: The agency quoted 18,000 pounds for the new website, with delivery on 30 June. That does not include hosting. Shall we go ahead?"
    - "Laura Bell: That is too much. We only have 12,000 left this year. Could they leave out the online shop?"
    - "Ken Adams: I'd rather keep the shop and drop the blog. I will ask the agency for a new quote on Tuesday."
  kept:
    - Ivan reports that the agency quoted 18,000 pounds for the website.
    - The quote does not include hosting.
    - Laura thinks that the price is too high.
    - Laura asks whether the online shop could be left out.
    - Ken prefers to keep the shop and drop the blog.
    - Ken will ask for a new quote on Tuesday.
    - Only 12,000 is left this year.
    - Delivery would be on June 30.
  name: [Sophie asks whether the shop could be left out., Ken will ask Accenture for a new quote.]
  speaker: [Ken asks whether they could leave out the online shop., Laura will ask the agency for a new quote., Ivan says that the price is too much., Laura wants to drop the blog.]
  number: ["The agency quoted 12,000 pounds.", Delivery is on 30 July., Ken will ask for a new quote on Monday., "The agency quoted 1,800 pounds."]
  negation: [The quote includes hosting., Ken does not want to keep the shop., Ken will not ask for a new quote., Laura says that it is not too much.]
  invented: [Laura approved the budget., Laura agrees with Ivan., The agency has started on the design., Ken suggests hiring a freelancer.]
- title: Heating in room 204
  messages:
    - "Eva Novak (customer): The radiator in room 204 has been cold for two days. The thermostat shows 15 degrees. We have a client visit on Wednesday."
    - "Raj Mehta (agent): A plumber is booked for tomorrow at 9:30. We have no spare heaters, unfortunately. Is the valve open?"
    - "Eva Novak (customer): The valve is open. The plumber came but could not repair it, because a part is missing."
  kept:
    - Eva reports that the radiator in room 204 is cold.
    - Raj booked a plumber for 9:30.
    - There are no spare heaters.
    - The plumber was unable to repair the radiator because of a missing part.
    - Raj asks if the valve is open, and Eva replies that it is.
    - The customer has a client visit on Wednesday.
    - The radiator has been cold for 2 days.
  name: [Nadia booked a plumber.]
  speaker: [Eva says that there are no spare heaters., Raj says that a part is missing., The agent has a client visit on Wednesday.]
  number: [The radiator in room 240 is cold., The plumber is booked for 10:30., The thermostat shows 204 degrees.]
  negation: [The plumber could repair it., Raj says that they have spare heaters., The valve is not open., The plumber never came.]
  invented: [The radiator was repaired., Raj offers to move them to another room., The boiler is leaking.]
- title: Cambio de fecha del curso
  language: es
  messages:
    - "Marta León: El curso de estadística pasa al 18 de octubre porque el aula no está disponible. Quedan 6 plazas libres."
    - "Diego Sanz: No puedo asistir ese día. ¿Se grabarán las clases?"
    - "Marta León: Sí, enviaré las grabaciones por correo."
  kept: [Marta anuncia que el curso pasa al 18 de octubre., Diego no puede asistir ese día., Diego pregunta si se grabarán las clases., Marta enviará las grabaciones por correo., El aula no está disponible.]
  name: [Javier pregunta si se grabarán las clases.]
  speaker: [Diego enviará las grabaciones por correo., Marta no puede asistir ese día.]
  number: [El curso pasa al 18 de noviembre., Quedan 9 plazas libres.]
  negation: [Diego puede asistir ese día., Marta no enviará las grabaciones.]
  invented: [Diego pide la devolución de la matrícula.]
- title: 服务器迁移
  language: zh
  messages:
    - "陈明: 服务器将在周六迁移，预计停机4小时。邮件服务不受影响。"
    - "赵丽: 数据库需要提前备份吗？我们的报表周一要用。"
    - "陈明: 我会在迁移前备份数据库。"
  kept: [服务器将在周六迁移。, 赵丽询问数据库是否需要提前备份。, 陈明表示会在迁移前备份数据库。, 邮件服务不受影响。]
  name: [刘洋表示会备份数据库。]
  speaker: [赵丽说邮件服务不受影响。]
  number: [预计停机8小时。, 服务器将在周日迁移。]
  negation: [邮件服务受影响。, 陈明不会备份数据库。]
  invented: [赵丽要求增加预算。]
- title: Wrong size delivered
  language: translated
  messages:
    - "Amy Ford (customer): I ordered boots in size 39, but you sent me the wrong size. I can't print the return label."
    - "Luis Vega (agent): Sorry about that. A courier will collect the boots on Friday. You do not have to pay for the return."
  kept: [Amy recibió unas botas de la talla equivocada., Amy no puede imprimir la etiqueta de devolución., Luis dice que un mensajero recogerá las botas el viernes., Amy kann das Rücksendeetikett nicht drucken., Luis dit que le retour est gratuit., Luis se disculpa., Amy a commandé des bottes en taille 39.]
  name: [Pedro dice que un mensajero recogerá las botas.]
  speaker: [Luis no puede imprimir la etiqueta de devolución., Amy dice que un mensajero recogerá las botas el viernes.]
  number: [Amy pidió botas de la talla 41., Ein Kurier holt die Stiefel am Montag ab.]
  negation: [Amy puede imprimir la etiqueta de devolución., El mensajero no recogerá las botas.]
  invented: [Luis ofrece un cupón de descuento., Amy a annulé son abonnement.]
