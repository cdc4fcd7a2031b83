// The few words that the page says by itself. All but English is model-translated.

const ENGLISH = {
  unfit: "This browser can’t run Pipseed. It needs a recent one, with WebGL 2 and WebAssembly turned on.",
  insecure: "Pipseed runs only from an https:// address.",
  notLoaded: "Pipseed could not be loaded. Check your connection.",
  crashed: "Pipseed has stopped. Your saved games are safe.",
  elsewhere: "Pipseed is open in another tab.",
  reload: "Try again",
  takeOver: "Play here instead",
  notCopied: "The browser won’t let Pipseed copy this. Select it, and copy it yourself.",
  done: "Done",
};
export type Words = typeof ENGLISH;

const TRANSLATED: Record<string, Words> = {
  en: ENGLISH,
  es: {
    unfit: "Este navegador no puede ejecutar Pipseed. Necesita uno reciente, con WebGL 2 y WebAssembly activados.",
    insecure: "Pipseed solo funciona desde una dirección https://.",
    notLoaded: "No se pudo cargar Pipseed. Revisa tu conexión.",
    crashed: "Pipseed se ha detenido. Tus partidas guardadas están a salvo.",
    elsewhere: "Pipseed está abierto en otra pestaña.",
    reload: "Reintentar",
    takeOver: "Jugar aquí",
    notCopied: "El navegador no deja que Pipseed copie esto. Selecciónalo y cópialo tú.",
    done: "Listo",
  },
  fr: {
    unfit: "Ce navigateur ne peut pas lancer Pipseed. Il en faut un récent, avec WebGL 2 et WebAssembly activés.",
    insecure: "Pipseed ne fonctionne que depuis une adresse https://.",
    notLoaded: "Pipseed n’a pas pu être chargé. Vérifiez votre connexion.",
    crashed: "Pipseed s’est arrêté. Vos parties enregistrées sont intactes.",
    elsewhere: "Pipseed est ouvert dans un autre onglet.",
    reload: "Réessayer",
    takeOver: "Jouer ici",
    notCopied: "Le navigateur ne laisse pas Pipseed copier ce texte. Sélectionnez-le et copiez-le vous-même.",
    done: "Terminé",
  },
  id: {
    unfit: "Peramban ini tidak dapat menjalankan Pipseed. Perlu versi baru, dengan WebGL 2 dan WebAssembly menyala.",
    insecure: "Pipseed hanya berjalan dari alamat https://.",
    notLoaded: "Pipseed tidak dapat dimuat. Periksa sambunganmu.",
    crashed: "Pipseed berhenti. Permainan yang tersimpan tetap aman.",
    elsewhere: "Pipseed terbuka di tab lain.",
    reload: "Coba lagi",
    takeOver: "Main di sini",
    notCopied: "Peramban tidak mengizinkan Pipseed menyalin ini. Pilih teksnya, lalu salin sendiri.",
    done: "Selesai",
  },
  pt: {
    unfit: "Este navegador não roda o Pipseed. É preciso um recente, com WebGL 2 e WebAssembly ativados.",
    insecure: "O Pipseed só funciona em um endereço https://.",
    notLoaded: "Não foi possível carregar o Pipseed. Verifique a conexão.",
    crashed: "O Pipseed parou. Suas partidas salvas estão seguras.",
    elsewhere: "O Pipseed está aberto em outra aba.",
    reload: "Tentar de novo",
    takeOver: "Jogar aqui",
    notCopied: "O navegador não deixa o Pipseed copiar isto. Selecione e copie você mesmo.",
    done: "Pronto",
  },
  yo: {
    unfit: "Aṣàwákiri yìí kò lè ṣí Pipseed. Ó nílò èyí tí ó jẹ́ tuntun, tí WebGL 2 àti WebAssembly wà ní títàn.",
    insecure: "Láti àdírẹ́sì https:// nìkan ni Pipseed ti ń ṣiṣẹ́.",
    notLoaded: "A kò lè gbé Pipseed wọlé. Yẹ ìsopọ̀ rẹ wò.",
    crashed: "Pipseed ti dúró. Àwọn eré tí o fi pamọ́ kò bàjẹ́.",
    elsewhere: "Pipseed wà ní ṣíṣí nínú táàbù mìíràn.",
    reload: "Tún gbìyànjú",
    takeOver: "Ṣeré níbí",
    notCopied: "Aṣàwákiri kò jẹ́ kí Pipseed da èyí kọ. Yàn án, kí o sì dà á kọ fúnra rẹ.",
    done: "Ó parí",
  },
};

/** The app says which language it is in. Until then the browser's is used. */
export function setLanguage(code: string): void {
  document.documentElement.lang = code;
}

export function word(key: keyof Words): string {
  return (TRANSLATED[document.documentElement.lang] ?? ENGLISH)[key];
}

setLanguage(navigator.languages.map((locale) => locale.slice(0, 2)).find((code) => code in TRANSLATED) ?? "en");
