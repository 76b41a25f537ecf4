; The installer speaks the language of Windows, or else the first one here.

!insertmacro MUI_LANGUAGE English
LangString WelcomeTitle ${LANG_ENGLISH} "Install ${TITLE}"
LangString Welcome ${LANG_ENGLISH} "${TITLE} ${VERSION} runs the fights of MEGA IV at your table.$\n$\n\
  It is installed for you alone, and needs neither an administrator nor the internet.$\n$\n\
  If another version is installed, this one replaces it. Your campaigns and their backups stay as they are."
LangString Wait ${LANG_ENGLISH} "This takes a moment."
LangString FinishTitle ${LANG_ENGLISH} "${TITLE} is ready"
LangString Finish ${LANG_ENGLISH} "You will find it in the Start menu. A double click on a campaign opens it too."
LangString Open ${LANG_ENGLISH} "&Open ${TITLE}"
LangString UninstallTitle ${LANG_ENGLISH} "Uninstall ${TITLE}"
LangString Folder ${LANG_ENGLISH} "Folder:"
LangString Uninstall ${LANG_ENGLISH} "Only the program will be removed. Your campaigns and their backups stay on \
  this computer."
LangString Running ${LANG_ENGLISH} "${TITLE} is open.$\n$\nClose it, then click Retry. Your fight is already saved."
LangString OldWindows ${LANG_ENGLISH} "${TITLE} needs a 64-bit Windows 10 or 11."
LangString Purpose ${LANG_ENGLISH} "Run the fights of MEGA IV at the table"
LangString Campaign ${LANG_ENGLISH} "${TITLE} campaign"

!insertmacro MUI_LANGUAGE French
LangString WelcomeTitle ${LANG_FRENCH} "Installer ${TITLE}"
LangString Welcome ${LANG_FRENCH} "${TITLE} ${VERSION} mène les combats de MEGA IV à votre table.$\n$\n\
  Il s’installe pour votre compte seulement, sans droits d’administrateur ni connexion à internet.$\n$\n\
  Si une autre version est installée, celle-ci la remplace. Vos campagnes et leurs sauvegardes restent intactes."
LangString Wait ${LANG_FRENCH} "Cela ne prend qu’un instant."
LangString FinishTitle ${LANG_FRENCH} "${TITLE} est prêt"
LangString Finish ${LANG_FRENCH} "Vous le trouverez dans le menu Démarrer. Un double-clic sur une campagne l’ouvre \
  aussi."
LangString Open ${LANG_FRENCH} "&Ouvrir ${TITLE}"
LangString UninstallTitle ${LANG_FRENCH} "Désinstaller ${TITLE}"
LangString Folder ${LANG_FRENCH} "Dossier :"
LangString Uninstall ${LANG_FRENCH} "Seul le programme sera supprimé. Vos campagnes et leurs sauvegardes restent sur \
  cet ordinateur."
LangString Running ${LANG_FRENCH} "${TITLE} est ouvert.$\n$\nFermez-le, puis réessayez. Votre combat est déjà \
  enregistré."
LangString OldWindows ${LANG_FRENCH} "${TITLE} demande Windows 10 ou 11, en 64 bits."
LangString Purpose ${LANG_FRENCH} "Menez les combats de MEGA IV à la table"
LangString Campaign ${LANG_FRENCH} "Campagne ${TITLE}"
